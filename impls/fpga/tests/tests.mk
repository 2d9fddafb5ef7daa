# The unit tests: the parts alone, and both cores at N = 64 with each number of butterflies.
# At 256, a packet lasts long enough for the tuned core's port and transform to run side by side.
TEST_PSI := 770863350498169985
LONG_PSI := 684726581954773778
SMALL_CORES := $(foreach n,1 2 4 8,6-$(n)-$(TEST_PSI)) \
    $(foreach n,1 2,6-$(n)-$(TEST_PSI)-64) $(foreach n,4 8,6-$(n)-$(TEST_PSI)-128)
TEST_MODELS := parts.o $(SMALL_CORES:%=small-%.o) long-8-4-$(LONG_PSI)-128.o

# The parts use only some of the packages' latencies.
parts.o:
	$(call model,parts,$(TUNED_RTL) tests/parts.sv -Wno-UNUSEDPARAM,-O0)

small-%.o:
	$(call core,V$(if $(call field,4),tuned,core)$(call field,2),-O0)

long-%.o:
	$(call core,Vlong,-O0)

unit-tests: $(TEST_MODELS) $(RUNTIME)
	$(COMPILE) $(OURS) -O0 $(CPPFLAGS) -DTEST_PSI=$(TEST_PSI) $(TEST_MODELS:%=-isystem %.d) \
	    tests/*.cpp $^ -o $@.part
	mv $@.part $@

lint:
	verilator --lint-only --quiet -Wall --top-module bd_core $(RTL)
	verilator --lint-only --quiet -Wall --top-module tuned_core $(WAIVERS) $(RTL) $(TUNED_RTL)

check: lint unit-tests
	./unit-tests
