.PHONY: courtyard
courtyard: build/rainbox ## Write the courtyard's models again
	build/rainbox render scripts/dev/courtyard --trust --size 1x1 -o build/courtyard.png
