# The model that `make gate` builds and checks. It is trained only far enough to go through every stage.
model: {name: yolov4-tiny, width: 0.5}
data: builtin:sugarcane
image_size: 64
training: {epochs: 1}
variants:
  baseline: {}
  slim:
    then: [sparsify, {prune: {ratio: 0.6}}, finetune]
