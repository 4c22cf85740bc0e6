# Our YOLO11n, for as many epochs as Ultralytics' had on apples in peers.py.
model: yolo11n
image_size: 256
runtimes: [onnxruntime]
training: {epochs: 47, close_mosaic: 0.1}
finish: [fuse, export, quantize]
