# Yang et al.'s YOLOv5s for the stages of apple flowers. Each variant adds one change to the one before.
# It runs on drawn scenes unless you give --data. docs/studies.md has the study's own settings.
model: yolov5s
data: builtin:flowers
image_size: 192
training: {epochs: 20}
variants:
  baseline: {}
  bcsp1:
    set: {model.bcsp1: true}
  attention:
    set: {model.bcsp1: true, model.coordinate_attention: true}
  four_scales:
    set: {model.bcsp1: true, model.coordinate_attention: true, model.fine_level: true}
  spconv_pan:
    set: {model.name: yolov5s-flower, model.box_loss: giou}
  study: # with CIoU
    set: {model.name: yolov5s-flower}
  slim:
    set: {model.name: yolov5s-flower}
    then: [{shrink: {latency: 0.35, epochs: null}}, finetune]
