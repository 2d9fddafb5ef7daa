# The unit tests: the parts alone, and a core of 64 coefficients with each number of butterflies.
TEST_PSI := 770863350498169985
TEST_MODELS := parts.o $(foreach n,1 2 4 8,small-$(n).o)

# The parts use only some of the package's latencies.
parts.o:
	$(call model,parts,tests/parts.sv -Wno-UNUSEDPARAM,-O0)

small-%.o:
	$(call model,bd_core,--prefix Vcore$* -GLogN=6 -GButterflies=$* "-GPsi=64'd$(TEST_PSI)",-O0)

unit-tests: $(TEST_MODELS) $(RUNTIME)
	$(COMPILE) $(OURS) -O0 $(CPPFLAGS) -DTEST_PSI=$(TEST_PSI) $(TEST_MODELS:%=-isystem %.d) \
	    tests/*.cpp $^ -o $@.part
	mv $@.part $@

lint:
	verilator --lint-only --quiet -Wall --top-module bd_core $(RTL)

check: lint unit-tests
	./unit-tests
