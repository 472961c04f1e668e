include(${PROJECT_SOURCE_DIR}/cmake/googletest.cmake)

add_custom_target(minflip_tests)

# One program for each folder of tests.
foreach(folder engine io design vision)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    minflip_units(${folder}_tests .)
    target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${folder}_tests PRIVATE minflip minflip_internal GTest::gtest_main)
    # The work is in the library: optimising the tests would only lengthen the build.
    minflip_flags(${folder}_tests -O1)
    add_dependencies(minflip_tests ${folder}_tests)
    # In shards, so that the longest program does not leave the other cores idle.
    foreach(shard RANGE 3)
      add_test(NAME ${folder}-${shard} COMMAND ${folder}_tests --gtest_brief=1)
      set_tests_properties(${folder}-${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
    endforeach()
  endif()
endforeach()
target_link_libraries(vision_tests PRIVATE minflip_stb)
target_link_libraries(io_tests PRIVATE minflip_cli)
minflip_flags(io_tests -O0) # these have no brute force to run

# For tests/platforms: a C program on the shared library.
enable_language(C)
add_executable(hint EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/hint.c)
set_target_properties(hint PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(hint PRIVATE minflip::c)
