// Decomposable attention with the sizes of Parikh et al., 2016, which paper-nsnet has too.
local usual = import '../usual.jsonnet';
local wide(inputs) = { input_dim: inputs, hidden_dims: 200 };
usual {
  vocabulary: {},
  model+: {
    text_field_embedder: { token_embedders: { tokens: { type: 'embedding', embedding_dim: 300, projection_dim: 200 } } },
    attend_feedforward+: wide(200),
    compare_feedforward+: wide(400),
    aggregate_feedforward+: { input_dim: 400, hidden_dims: [200, 3] },
  },
}
