# Chen et al.'s study of sugarcane stem nodes at full size. It wants a GPU, or most of a day on two cores.
# The study's photos are private, so this runs on drawn scenes unless you give --data.
# What the study leaves open, such as the optimiser and the penalty's strength, keeps slimlab's default.
model: yolov4-tiny
data: builtin:sugarcane
image_size: 416
training:
  # Rotation by 45 and 90 degrees, mirroring, and brightness from x0.7 to x1.3.
  augment: {rotate_45: 0.3, rotate_90: 0.15, mirror: 0.5, brightness: 0.3}
stages:
  - train: {epochs: 80}
variants:
  baseline: {}
  slim0.6:
    then:
      - sparsify: {epochs: 120, cost_weight: 0} # the same penalty on every gamma
      - prune: {ratio: 0.6}
      - finetune
  mobilenet:
    sweep: {model.backbone: [mobilenet_v1, mobilenet_v2, mobilenet_v3]}
finish:
  - tune
  - fuse
  - export
  - quantize: {dtype: fp16, runtimes: [onnxruntime]}
  - quantize: {dtype: int8}
