# Builds Verilator models, in the copy of these sources that the backend's build folder holds.
# `make bench-16-4-56809027156372148` builds the bench for that LogN, Butterflies and Psi. With a
# fourth field, PortBits, it is the tuned core's.

RTL := rtl/bd_pkg.sv $(filter-out rtl/bd_pkg.sv,$(wildcard rtl/*.sv))
TUNED_RTL := rtl/tuned/tuned_pkg.sv $(filter-out %_pkg.sv,$(wildcard rtl/tuned/*.sv))
WAIVERS := rtl/tuned/waivers.vlt
ROOT := $(shell verilator --getenv VERILATOR_ROOT)
VERILATE := verilator --cc --quiet -Wall -O3 --x-assign fast --x-initial unique --output-split 0
COMPILE := $(CXX) -std=c++20 -pthread -isystem $(ROOT)/include -isystem $(ROOT)/include/vltstd
OURS := -O1 -Wall -Wextra -Werror -I. -Ibench
RUNTIME := verilated.o verilated_threads.o

.SECONDARY:
.DELETE_ON_ERROR:
.PHONY: lint check

$(RUNTIME):
	$(COMPILE) -O1 -c $(ROOT)/include/$(notdir $(@:.o=.cpp)) -o $@

# Verilates $(1) with the options $(2), and compiles the model with $(3) as one unit.
define model
	mkdir -p $@.d
	$(VERILATE) --Mdir $@.d --top-module $(1) $(WAIVERS) $(RTL) $(2)
	cat $@.d/*.cpp | $(COMPILE) $(3) -w -I$@.d -x c++ -c - -o $@.part
	mv $@.part $@
endef
field = $(word $(1),$(subst -, ,$*))
# The core that the target's stem names, as the class $(1), compiled with $(2).
core = $(call model,$(if $(call field,4),tuned_core,bd_core),--prefix $(1) -GLogN=$(call field,1) \
    -GButterflies=$(call field,2) "-GPsi=64'd$(call field,3)" \
    $(if $(call field,4),-GPortBits=$(call field,4) $(TUNED_RTL)),$(2))

core-%.o:
	$(call core,Vcore,-O1)

bench-%: core-%.o $(RUNTIME)
	$(COMPILE) $(OURS) -isystem $<.d bench/main.cpp $^ -o $@.part
	mv $@.part $@
	rm -r $< $<.d

include tests/tests.mk
