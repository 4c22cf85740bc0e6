"""From a photo to boxes, with numpy and OpenCV alone, so that it runs on a board."""
