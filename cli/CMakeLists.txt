file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} judges/*.cpp)
add_library(minflip_judges STATIC ${sources})
minflip_units(minflip_judges .)
minflip_optimise(minflip_judges -O1)
target_include_directories(minflip_judges PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(minflip_judges PUBLIC minflip PRIVATE minflip_internal)

# The commands are a library, so that minflip-mpi can run them too.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources main.cpp)
add_library(minflip_cli STATIC ${sources} ${PROJECT_SOURCE_DIR}/src/platform/${minflip_system}/process.cpp)
minflip_units(minflip_cli "[a-z_]+\\.cpp")
minflip_optimise(minflip_cli -O1)  # the work is in the library, and CLI11 takes far longer to optimise than to run
minflip_flags(minflip_cli $<$<CONFIG:Debug>:-O0>) # for a quicker build under the sanitizers
target_link_libraries(minflip_cli PUBLIC minflip_judges PRIVATE minflip_internal minflip_cli11)

add_executable(minflip_program main.cpp)
set_target_properties(minflip_program PROPERTIES OUTPUT_NAME minflip RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(minflip_program PRIVATE minflip_cli minflip_internal)
if(MINFLIP_STATIC_RUNTIME)
  # Loading the shared C++ library takes longer than solving a small board. What is not used of it is dropped, as each
  # pointer that is kept has to be relocated at every start.
  target_link_options(minflip_program PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()
