# The README's pictures. They take seconds on a GPU, and minutes without one.
GALLERY := docs/images
GALLERY_WORK := build/gallery
GALLERY_BYTES := 3000000
GALLERY_SAMPLES ?= 16
GALLERY_STILL := render street --size 1920x1080 --time 4.7 --set polish=true --samples $(GALLERY_SAMPLES)
GALLERY_CLIP := render street --size 640x360 --time 3 --duration 4 --fps 15 --samples 3 --set night=true --set polish=true
FFMPEG := ffmpeg -v error -y

.PHONY: gallery gallery-frames gallery-encode

gallery: gallery-frames ## Render the README's stills and clip into docs/images
	@$(MAKE) --no-print-directory gallery-encode

# The two halves are apart so that the frames can come from a machine with a GPU.
gallery-frames: build/rainbox
	mkdir -p $(GALLERY_WORK)
	build/rainbox $(GALLERY_STILL) -o $(GALLERY_WORK)/day.png
	build/rainbox $(GALLERY_STILL) --set night=true -o $(GALLERY_WORK)/night.png
	build/rainbox render courtyard --time 3.2 --samples $(GALLERY_SAMPLES) -o $(GALLERY_WORK)/courtyard.png
	build/rainbox $(GALLERY_CLIP) --set view=puddle -o $(GALLERY_WORK)/clip%04d.png

gallery-encode:
	mkdir -p $(GALLERY)
	$(FFMPEG) -i $(GALLERY_WORK)/day.png -pix_fmt yuvj444p -q:v 4 $(GALLERY)/street-day.jpg
	$(FFMPEG) -i $(GALLERY_WORK)/night.png -pix_fmt yuvj444p -q:v 4 $(GALLERY)/street-night.jpg
	$(FFMPEG) -i $(GALLERY_WORK)/courtyard.png -pix_fmt yuvj444p -q:v 4 $(GALLERY)/courtyard.jpg
	$(FFMPEG) -framerate 15 -i $(GALLERY_WORK)/clip%04d.png \
		-c:v libwebp -quality 50 -loop 0 $(GALLERY)/street.webp
	@bytes=$$(cat $(GALLERY)/street-day.jpg $(GALLERY)/street-night.jpg $(GALLERY)/street.webp | wc -c); \
		echo "gallery: $$bytes bytes of $(GALLERY_BYTES)"; test $$bytes -lt $(GALLERY_BYTES)
