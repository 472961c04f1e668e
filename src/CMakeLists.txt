file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
add_library(minflip STATIC ${sources})
minflip_join_folders(minflip APART base/fmt_runtime.cpp io/read/puzzle_file.cpp simd/kernels.cpp)
add_library(minflip::minflip ALIAS minflip)
set_target_properties(minflip PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_features(minflip PUBLIC cxx_std_20)
target_include_directories(minflip PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(minflip PRIVATE MINFLIP_VERSION="${PROJECT_VERSION}")

# For the library itself, and for the project's own front ends and tests: the headers under src/.
add_library(minflip_internal INTERFACE)
target_include_directories(minflip_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(minflip_internal INTERFACE minflip_fmt minflip_json)

target_link_libraries(minflip PRIVATE $<BUILD_INTERFACE:minflip_internal> $<BUILD_INTERFACE:minflip_highway>
                                      $<BUILD_INTERFACE:minflip_toml> $<BUILD_INTERFACE:minflip_multiprecision>)
if(NOT EMSCRIPTEN)
  target_link_libraries(minflip PRIVATE Threads::Threads)
endif()

# The built-in puzzles are the files in puzzles/, as string literals.
file(GLOB puzzle_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/puzzles/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${puzzle_files})
list(TRANSFORM puzzle_files REPLACE "^.*/([^/]*)\\.toml$" "\\1" OUTPUT_VARIABLE puzzle_names)
list(SORT puzzle_names)
set(puzzle_entries "")
foreach(name IN LISTS puzzle_names)
  file(READ ${PROJECT_SOURCE_DIR}/puzzles/${name}.toml text)
  string(APPEND puzzle_entries "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_puzzles.inc CONTENT "@puzzle_entries@" @ONLY)
target_include_directories(minflip PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
