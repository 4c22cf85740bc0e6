# Network slimming against MobileNet backbones, after Chen et al.'s study of sugarcane stem nodes.
# As it stands it runs on drawn scenes, in minutes on a laptop. For your own photos:
#   slimlab run sugarcane_slim0.6 --data PATH --set image_size=256
model: yolov4-tiny
data: builtin:sugarcane
image_size: 128
stages: [train]
variants:
  baseline: {}
  slim0.6:
    then: [sparsify, {prune: {ratio: 0.6}}, finetune]
  mobilenet:
    # Equal epochs, as in a backbone ablation. Without this line each trains until it stops improving.
    set: {train.as_long_as: baseline}
    sweep: {model.backbone: [mobilenet_v1, mobilenet_v2, mobilenet_v3]}
finish:
  - tune
  - fuse
  - export
  - quantize: {dtype: fp16, runtimes: [onnxruntime]}
  - quantize: {dtype: int8}
