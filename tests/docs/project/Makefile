NVCC = /usr/local/cuda/bin/nvcc
made: app.cu
	$(NVCC) $< -o $@
