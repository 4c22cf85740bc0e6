# Our YOLO11n, for the epochs and batches that Ultralytics' had on apples in peers.py.
model: yolo11n
image_size: 256
runtimes: [onnxruntime]
training: {epochs: 47, batch_size: 16, close_mosaic: 0.1}
finish: [fuse, export, quantize]
