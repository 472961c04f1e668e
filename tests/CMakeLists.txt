include(${PROJECT_SOURCE_DIR}/cmake/googletest.cmake)

add_custom_target(minflip_tests)

# One program for each folder of tests.
foreach(folder engine io design)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    minflip_units(${folder}_tests .)
    target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${folder}_tests PRIVATE minflip minflip_internal GTest::gtest_main)
    # The work is in the library: optimising the tests would only lengthen the build.
    target_compile_options(${folder}_tests PRIVATE -O1)
    add_dependencies(minflip_tests ${folder}_tests)
    add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
  endif()
endforeach()
target_link_libraries(io_tests PRIVATE minflip_cli)
target_compile_options(io_tests PRIVATE -O0) # these have no brute force to run
