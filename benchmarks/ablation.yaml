# What each part of `shrink` and `finetune` is worth. Compare the rows by `val_ap50` and `val_ap`.
#   slimlab run benchmarks/ablation.yaml --data APPLES --set load.checkpoint=DENSE.safetensors
image_size: 256
runtimes: [onnxruntime]
stages: [{load: {checkpoint: dense.safetensors}}]
variants:
  baseline: {}
  default:
    then: &steps
      - shrink:
          latency: 0.11
          bytes: 0.038
          prices: {mac: 0.011, depthwise_mac: 0.055, output: 0.15, layer: 1700}
      - finetune: {epochs: 14, shuffle: 1}
  distilled: {then: *steps, set: {finetune.distill: 1}}
  no_refit: {then: *steps, set: {shrink.refit: false}}
  no_branches: {then: *steps, set: {shrink.branches: false}}
  one_cut: {then: *steps, set: {shrink.cut: 0.99, finetune.epochs: 36}}
  leaky: {then: *steps, set: {shrink.relu: false}}
finish: [fuse, export, quantize]
