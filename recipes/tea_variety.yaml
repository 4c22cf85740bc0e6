# RetinaNet with GHM for tea varieties of very unequal frequency.
# It runs offline on drawn scenes. With photos, start from ImageNet weights and freeze them at first:
#   slimlab run tea_variety --data PATH --set model.pretrained=true --set train.freeze_stages=2
# docs/studies.md has the study's own settings.
model: retinanet # on ResNet-50, with focal loss and smooth L1
data: builtin:tea_varieties
image_size: 128
training:
  epochs: 15
  schedule: cosine
  oversample: 0.5
  augment: {multi_scale: 0.2}
variants:
  baseline: {}
  study: # GHM-C
    set: {model.name: retinanet-r50-ghm}
  ghm_boxes: # GHM-C and GHM-R
    set: {model.name: retinanet-r50-ghm, model.box_loss: ghm}
  resnet18:
    set: {model.name: retinanet-r50-ghm, model.backbone: resnet18}
  slim:
    set: {model.name: retinanet-r50-ghm}
    then: [{shrink: {latency: 0.25, epochs: null}}, finetune]
