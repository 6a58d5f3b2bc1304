"""Training and benchmarks. Run each as `python -m scripts.NAME DATA_FOLDER`."""
