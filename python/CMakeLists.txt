find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} native/*.cpp)
nanobind_add_module(minflip_python NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
minflip_units(minflip_python .)
target_compile_options(minflip_python PRIVATE -O2)
target_compile_options(nanobind-static PRIVATE -O2 -w)
target_link_libraries(minflip_python PRIVATE minflip)
add_dependencies(minflip_python minflip_program)
if(MINFLIP_STATIC_RUNTIME)
  # A private copy, since Python may have loaded an older C++ library than the compiler's, as under conda.
  target_link_options(minflip_python PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
endif()

# The package can be imported from the build folder too.
set(package_dir ${CMAKE_CURRENT_BINARY_DIR}/minflip)
set_target_properties(minflip_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package_dir})
file(MAKE_DIRECTORY ${package_dir})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/minflip minflip/*.py minflip/*.pyi minflip/py.typed)
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/minflip/${file} ${package_dir}/${file} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS minflip_python DESTINATION minflip COMPONENT python)
  # The program itself, and not a script that would have to start Python first.
  install(TARGETS minflip_program DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
