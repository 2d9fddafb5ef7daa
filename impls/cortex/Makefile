# Builds each firmware image for the device (BUILD/*.elf) and for the host (BUILD/*.so).
# DEVICE holds zig's options for the processor; TOOLCHAIN is where Unicorn is installed.

CLIENT := ../c-client
SOURCES := $(wildcard $(CLIENT)/src/*.c)
IMAGES := boosted_deflation plain transform
# Without fused multiply-adds, every processor rounds alike. The kernel's headers are all static.
FLAGS := -std=gnu11 -O2 -ffp-contract=off -fno-strict-aliasing -Wall -Wextra -Werror \
    -Wno-unused-function -Ifirmware -I$(CLIENT)/include -I$(CLIENT)/src
CROSS := zig cc $(DEVICE) -ffreestanding -fno-sanitize=all -fno-unwind-tables \
    -fomit-frame-pointer -ffunction-sections -fdata-sections \
    -Wl,--gc-sections,--entry=firmware -T firmware/image.ld
HOST := $(CC) $(FLAGS) -shared -fPIC

all: $(IMAGES:%=$(BUILD)/%.elf) $(IMAGES:%=$(BUILD)/%.so) $(BUILD)/host.so $(BUILD)/compiler.txt

check: $(BUILD)/probe.elf $(BUILD)/probe.so
	BUILD="$(BUILD)" "$(PYTHON)" -m unittest discover -s tests

vpath %.c firmware tests

$(BUILD)/%.elf: %.c
	$(CROSS) $(FLAGS) $< $(SOURCES) -o $@

$(BUILD)/%.so: %.c
	$(HOST) $< $(SOURCES) -o $@

$(BUILD)/host.so:
	$(HOST) host/*.c $(SOURCES) -lm -lunicorn -I$(TOOLCHAIN)/include -L$(TOOLCHAIN)/lib \
	    -Wl,-rpath,$(TOOLCHAIN)/lib -o $@

$(BUILD)/compiler.txt:
	echo "zig $$(zig version) cc -O2 $(DEVICE)" > $@
