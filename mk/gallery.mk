# make gallery: pictures to judge the look by. It needs ffmpeg.

.PHONY: gallery
gallery: $(BUILD)/cupola
	@tools/gallery $(BUILD)/cupola $(BUILD)/gallery
