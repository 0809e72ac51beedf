.PHONY: noise
noise: build/rainbox ## Draw assets/fx/noise.png again
	build/rainbox render scripts/dev/noise --size 256x256 --alpha -o assets/fx/noise.png
