name: own_model
model: {factory: "centre_net.py:build"}
data: builtin:flowers
image_size: 128
runtimes: [onnxruntime]
variants:
  baseline: {}
  slim:
    then: [{shrink: {latency: 0.4}}, finetune]
training: {max_epochs: 10}
