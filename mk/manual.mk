# make manual: brings these up to date with the table of options. They are committed, so that a
# cross build need not run what it builds.
MANUALS := docs/options.md docs/cupola.1 tools/manual/cupola.bash

$(BUILD)/manual: $(BUILD)/obj/tools/manual/manual.o $(CORE_LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

.PHONY: manual
manual: $(BUILD)/manual
	for file in $(MANUALS); do $< $$file > $<.new && cat $<.new > $$file || exit; done

test-programs: $(BUILD)/manual
