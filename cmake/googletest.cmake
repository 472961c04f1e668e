# Defines GTest::gtest_main, from the same three places as the product's dependencies.
if(NOT FETCHCONTENT_SOURCE_DIR_GOOGLETEST)
  find_package(GTest CONFIG QUIET)
  if(GTest_FOUND)
    return()
  endif()
  minflip_unpack_debian(prefix googletest 1.12)
  if(prefix)
    set(FETCHCONTENT_SOURCE_DIR_GOOGLETEST ${prefix}/src/googletest)
  endif()
endif()
set(BUILD_GMOCK OFF CACHE BOOL "")
set(INSTALL_GTEST OFF CACHE BOOL "")
FetchContent_Declare(googletest URL https://github.com/google/googletest/archive/refs/tags/release-1.12.1.tar.gz
                     URL_HASH SHA256=81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2
                     DOWNLOAD_EXTRACT_TIMESTAMP ON)
FetchContent_MakeAvailable(googletest)
target_compile_options(gtest PRIVATE -w)
