# Hu et al.'s YOLOv4-tiny for citrus psyllids. Each variant adds one change to the one before.
# It runs on drawn scenes unless you give --data. docs/studies.md has the study's own settings.
model: yolov4-tiny
data: builtin:psyllids
image_size: 256
training:
  epochs: 20
  schedule: step
  batch_size: 8
  mini_batches: 2
  augment:
    mosaic: 0
    min_visible: 0
    # The study's nine.
    contrast: 0.2
    brightness: 0.2
    gaussian_noise: 0.1
    gamma_noise: 0.1
    clahe: 0.1
    median_blur: 0.1
    mirror: 0.5
    flip: 0.5
    transpose: 0.5
    rotate_90: 0
    rotate_45: 0
variants:
  baseline: {}
  three_scales:
    set: {model.fine_level: true}
  cmbn:
    set: {model.fine_level: true, training.cmbn: true}
  plain_mosaic:
    set: {model.fine_level: true, training.cmbn: true, training.augment.mosaic: 1}
  study: # with the filtered mosaic
    set: &study
      model.fine_level: true
      training.cmbn: true
      training.augment.mosaic: 1
      training.augment.min_visible: 0.2
  slim:
    set: *study
    then: [{shrink: {latency: 0.4, epochs: null}}, finetune]
