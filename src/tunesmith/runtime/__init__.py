"""Running a trained model without PyTorch: its folder, its description and its ONNX graphs."""
