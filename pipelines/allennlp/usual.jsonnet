// The layout of allennlp-models' own decomposable attention, at a size that trains in seconds.
local layers(inputs) = { input_dim: inputs, num_layers: 2, hidden_dims: 16, activations: 'relu', dropout: 0.1 };
{
  dataset_reader: {
    type: 'snli',
    token_indexers: { tokens: { type: 'single_id', lowercase_tokens: true } },
    tokenizer: { pos_tags: false, end_tokens: ['@@NULL@@'] },
  },
  train_data_path: 'train.jsonl',
  vocabulary: { max_vocab_size: 300 },
  model: {
    type: 'decomposable_attention',
    text_field_embedder: { token_embedders: { tokens: { type: 'embedding', embedding_dim: 12, projection_dim: 16 } } },
    attend_feedforward: layers(16),
    matrix_attention: { type: 'dot_product' },
    compare_feedforward: layers(32),
    aggregate_feedforward: layers(32) { hidden_dims: [16, 3], activations: ['relu', 'linear'], dropout: [0.1, 0] },
  },
  data_loader: { batch_size: 32, shuffle: true },
  // Brief, because probabilities of 0 and 1 would agree too easily.
  trainer: { num_epochs: 1, cuda_device: -1, optimizer: { type: 'adam', lr: 0.003 } },
}
