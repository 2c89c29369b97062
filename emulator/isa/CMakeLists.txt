sources(shared *.c)
add_library(emulator_isa STATIC ${shared})
target_link_libraries(emulator_isa PUBLIC support Threads::Threads m)
# Integers wrap, and floats round once for each operation written, as the opcodes define.
set(arithmetic -fwrapv -ffp-contract=off -fno-math-errno -fno-trapping-math)
target_compile_options(emulator_isa PRIVATE ${arithmetic})

# lanes/ is compiled once for each kind of host; set.c chooses among them when a program runs.
sources(lanes lanes/*.c)
function(add_lanes host)
  add_library(emulator_isa_${host} OBJECT ${lanes})
  target_compile_definitions(emulator_isa_${host} PRIVATE HOST_KIND=${host})
  target_compile_options(emulator_isa_${host} PRIVATE ${arithmetic} -Wno-psabi ${ARGN})
  target_sources(emulator_isa PRIVATE $<TARGET_OBJECTS:emulator_isa_${host}>)
endfunction()

add_lanes(portable)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # native.c clears the vector registers, on the hosts that need it.
  add_lanes(avx2 -march=x86-64-v3 -mno-vzeroupper)
  add_lanes(avx512 -march=x86-64-v4 -mprefer-vector-width=512)
endif()
