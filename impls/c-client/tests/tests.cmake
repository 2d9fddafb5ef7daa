# `cmake --build BUILD --target check` builds and runs all of these.
add_custom_target(check)
function(add_check name library)
    add_executable(${name} EXCLUDE_FROM_ALL tests/${name}.c ${ARGN})
    target_link_libraries(${name} PRIVATE ${library} m)
    add_custom_target(run_${name} COMMAND ${name})
    add_dependencies(check run_${name})
endfunction()

set(sanitisers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_library(sanitised STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(sanitised PUBLIC include)
target_compile_options(sanitised PUBLIC -O1 -g ${sanitisers})
target_link_options(sanitised PUBLIC ${sanitisers})

add_check(kernel_test sanitised backend/transform_portable.c)
add_check(client_test sanitised)
add_check(reader_fuzz sanitised)

if(x86)
    add_check(branch_test bd_client)

    # The portable path as a device gets it. This flag makes any floating point an error.
    add_library(bare OBJECT EXCLUDE_FROM_ALL ${portable_sources})
    target_include_directories(bare PRIVATE include)
    target_compile_options(bare PRIVATE
        -Os -ffreestanding -fno-stack-protector -mgeneral-regs-only -UBD_X86_PATHS)
    add_custom_target(run_freestanding
        COMMAND sh "${CMAKE_CURRENT_LIST_DIR}/freestanding.sh" "${CMAKE_NM}" $<TARGET_OBJECTS:bare>
        DEPENDS bare COMMAND_EXPAND_LISTS)
    add_dependencies(check run_freestanding)
endif()
