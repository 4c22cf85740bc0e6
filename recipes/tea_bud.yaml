# YOLO11 with RepNCSPELAN for tea buds, fused, in FP32, FP16 and INT8.
# It runs on drawn scenes unless you give --data. docs/studies.md has the study's own settings.
model: yolo11n
data: builtin:tea_buds
image_size: 256
training:
  epochs: 20
  close_mosaic: 0.1
  augment: {copy_paste: 0.3, hue: 0.01, saturation: 0.2}
stages: [train, tune]
variants:
  baseline:
    then: fuse
  backbone:
    set: {model.repncspelan: backbone}
    then: fuse
  unfused: # in the backbone and the neck, with RepConv's three branches still apart
    set: {model.repncspelan: all}
  study:
    set: {model.repncspelan: all}
    then: fuse
  slim:
    set: {model.repncspelan: all}
    stages: [train, {shrink: {latency: 0.4, epochs: null}}, finetune, tune, fuse]
finish:
  - export
  - quantize: {dtype: fp16, runtimes: [onnxruntime]}
  - quantize: {dtype: int8}
