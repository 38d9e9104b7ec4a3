cmake_minimum_required(VERSION 3.24)
project(ramita LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
option(RAMITA_SANITIZE "Build the kernel with ASan and UBSan" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
             ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Each folder of kernel/ that has a bindings.cpp is one module of ramita._kernel.
file(GLOB edges CONFIGURE_DEPENDS kernel/*/bindings.cpp)
foreach(edge IN LISTS edges)
  cmake_path(GET edge PARENT_PATH folder)
  cmake_path(GET folder FILENAME module)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  # nanobind uses the stable ABI from Python 3.12 on, and ignores the request before.
  nanobind_add_module(${module} STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
  # Most of a file's build is reading headers, so compile them together: all but those that switch
  # to another instruction set.
  file(GLOB apart ${folder}/*_avx2.cpp)
  set_source_files_properties(${edge} ${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_target_properties(${module} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${module} PRIVATE kernel)
  target_link_libraries(${module} PRIVATE Threads::Threads)
  if(MSVC)
    target_compile_options(${module} PRIVATE /utf-8)
  else()
    # Fused multiply-adds round differently, and a tree must not depend on the processor.
    target_compile_options(${module} PRIVATE -Wall -Wextra -ffp-contract=off)
  endif()
  if(MINGW)
    # GCC does not align Windows' stack for AVX (its bug 54412), and Windows lacks GCC's libraries.
    target_compile_options(${module} PRIVATE -Wa,-muse-unaligned-vector-move)
    target_link_options(${module} PRIVATE -static)
  endif()
  if(RAMITA_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(${module} PRIVATE ${sanitizers} -O1)
    target_link_options(${module} PRIVATE ${sanitizers})
  endif()
  install(TARGETS ${module} LIBRARY DESTINATION ramita/_kernel)
endforeach()

file(GLOB catalogues CONFIGURE_DEPENDS src/ramita/messages/*.po)
foreach(catalogue IN LISTS catalogues)
  cmake_path(GET catalogue STEM language)
  add_custom_command(
    OUTPUT ${language}.mo
    COMMAND Python::Interpreter -m babel.messages.frontend compile
            --locale ${language} --input-file ${catalogue} --output-file ${language}.mo
    DEPENDS ${catalogue})
  add_custom_target(catalogue_${language} ALL DEPENDS ${language}.mo)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${language}.mo
          DESTINATION ramita/messages/${language}/LC_MESSAGES RENAME ramita.mo)
endforeach()
install(DIRECTORY src/ramita/messages/en DESTINATION ramita/messages)
