# The libFuzzer targets, on a serial library that is built with clang and the sanitizers. From an empty directory:
#   make -f SOURCE/test/fuzz/fuzz.mk -j2 run SECONDS=600      or run-file, run-type, ...
# The corpus of each target starts with what our tests make. "make damage" builds test/damage.c in the same way.
top := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))../..)
targets := file type selection plist transform type_text trace
SECONDS = 600
vpath %.c $(top)

CC = clang
CPPFLAGS = -D_GNU_SOURCE -I. -I$(top)/src/include -I$(top)/src -I$(top) -I$(top)/test -I$(top)/tools -DHAVE_LIBDEFLATE
CFLAGS = -std=gnu11 -O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -MMD -MP
# Tracing comparisons, most of which are the sanitizers' own, would take a third of the time.
CFLAGS += -fno-sanitize-coverage=trace-cmp
LDLIBS = -lcmocka -lz -ldeflate -lsz -lm -ldl -lpthread
objects := $(patsubst $(top)/%.c,%.o,$(wildcard $(top)/src/*/*.c))

all: $(targets)
run: $(targets:%=run-%)

H5pubconf.h: $(top)/src/include/H5pubconf.h.in
	sed -e 's/@DEFINE_SZIP@/#define H5_HAVE_FILTER_SZIP 1/' -e 's/@[A-Z0-9_]*@//' $< >$@

src/%.o: CPPFLAGS += -DH5LOOM_BUILDING
src/hl/%.o: CPPFLAGS += -UH5LOOM_BUILDING
$(patsubst %,test/fuzz/%.o,type selection plist): CPPFLAGS += -DH5LOOM_BUILDING
%.o: %.c | H5pubconf.h
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

trace: $(patsubst $(top)/%.c,%.o,$(filter-out %/main.c %/report.c,$(wildcard $(top)/tools/h5trace/*.c)))
trace: tools/lib/tool.o tools/lib/text.o tools/lib/progress.o
# The reader says on standard error what is wrong with each input.
run-trace: FUZZ_FLAGS += -close_fd_mask=2
$(targets): %: test/fuzz/%.o $(objects)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(LDLIBS) -o $@
seeds: test/fuzz/seeds.o $(objects)
damage: test/damage.o $(objects)
seeds damage:
	$(CC) $(CFLAGS) $^ $(LDLIBS) -o $@

corpus: | seeds
	mkdir -p $(targets:%=corpus/%) && cd corpus && ../seeds

# The entropic schedule spends most of its time on bookkeeping when a run covers as much code as reading a file does.
run-%: % | corpus
	ASAN_OPTIONS=malloc_context_size=4:quarantine_size_mb=64 ./$* -entropic=0 -max_total_time=$(SECONDS) -timeout=5 -rss_limit_mb=1024 -artifact_prefix=$*- $(FUZZ_FLAGS) corpus/$*

.PHONY: all run
.SECONDARY:
-include $(wildcard src/*/*.d test/*.d test/*/*.d tools/*/*.d)
