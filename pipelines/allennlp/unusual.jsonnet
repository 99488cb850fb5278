// The same with other choices wherever nsqa follows one: two classes, no projection, another tokenizer.
(import 'usual.jsonnet') {
  dataset_reader: {
    type: 'snli',
    collapse_labels: true,
    token_indexers: { words: { namespace: 'words', start_tokens: ['<s>', '<t>'], end_tokens: ['</s>'] } },
    tokenizer: 'letters_digits',
  },
  model+: {
    text_field_embedder: { token_embedders: { words: { embedding_dim: 16, vocab_namespace: 'words', max_norm: 0.5 } } },
    attend_feedforward+: { num_layers: 1, activations: 'tanh' },
    matrix_attention: 'cosine',
    compare_feedforward+: { num_layers: 3, activations: ['gelu', { type: 'leaky_relu', negative_slope: 0.3 }, 'swish'] },
    aggregate_feedforward+: { hidden_dims: [16, 2] },
  },
}
