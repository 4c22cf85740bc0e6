# The sugarcane study's table of rival detectors, each for as many epochs as YOLOv4-tiny takes.
# The large ones want a GPU. It runs on drawn scenes unless you give --data.
model: yolov4-tiny
data: builtin:sugarcane
image_size: 128
runtimes: [onnxruntime]
variants:
  baseline: {}
  slim0.6:
    then: [sparsify, {prune: {ratio: 0.6}}, finetune]
  rival:
    set: {train.as_long_as: baseline}
    sweep: {model: [yolov3-tiny, yolov3, yolov4, ssd, faster-rcnn]}
finish: [tune, fuse, export]
