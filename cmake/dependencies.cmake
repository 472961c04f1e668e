# Every dependency of the product is used through its headers alone, so what is built needs none of them to run.
# Each comes from the system if it is there, else from Debian's package, unpacked, and else from a pinned release.
# FETCHCONTENT_SOURCE_DIR_<NAME> names a folder to use in place of all three. docs/install.md gives each hash's source.
include(FetchContent)
include(${CMAKE_CURRENT_LIST_DIR}/debian.cmake)

# Defines the target `minflip_NAME`, and sets `fetched`. HEADER is a file to look for, under FOLDER in the release.
# The release is on GitHub unless URL says where.
function(minflip_headers name header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "FOLDER;SHA256" "DEBIAN;RELEASE;URL")
  set(content ${name})
  if(NOT PROJECT_IS_TOP_LEVEL)
    set(content minflip_${name})  # the enclosing project may fetch the same library, and want more than its headers
  endif()
  string(TOUPPER ${content} upper)

  set(include_dir "")
  if(arg_DEBIAN AND NOT FETCHCONTENT_SOURCE_DIR_${upper})
    find_path(MINFLIP_${name}_INCLUDE_DIR ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
    set(include_dir ${MINFLIP_${name}_INCLUDE_DIR})
    if(NOT include_dir)
      minflip_unpack_debian(prefix ${arg_DEBIAN})
      if(prefix)
        set(include_dir ${prefix}/include)
      endif()
    endif()
  endif()

  set(fetched FALSE PARENT_SCOPE)
  if(NOT include_dir)
    list(POP_FRONT arg_RELEASE repository tag)
    if(NOT FETCHCONTENT_SOURCE_DIR_${upper})
      message(STATUS "Fetching ${repository} ${tag}; if that fails, install the library that has <${header}>")
    endif()
    if(NOT arg_URL)
      set(arg_URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz)
    endif()
    FetchContent_Declare(${content} URL ${arg_URL} URL_HASH SHA256=${arg_SHA256} SOURCE_SUBDIR headers-only
                         DOWNLOAD_EXTRACT_TIMESTAMP ON)
    FetchContent_MakeAvailable(${content})
    set(include_dir ${${content}_SOURCE_DIR}/${arg_FOLDER})
    set(fetched TRUE PARENT_SCOPE)
  elseif(CMAKE_CROSSCOMPILING)
    # A cross compiler must see this library but not the host's C library beside it.
    string(REGEX MATCH "^[^/.]+" top ${header})
    file(GLOB entries RELATIVE ${include_dir} ${include_dir}/${top} ${include_dir}/${top}.h)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/host-headers)
    foreach(entry IN LISTS entries)
      file(CREATE_LINK ${include_dir}/${entry} ${PROJECT_BINARY_DIR}/host-headers/${entry} SYMBOLIC)
    endforeach()
    set(include_dir ${PROJECT_BINARY_DIR}/host-headers)
  endif()
  add_library(minflip_${name} INTERFACE)
  target_include_directories(minflip_${name} SYSTEM INTERFACE ${include_dir})
endfunction()

minflip_headers(highway hwy/highway.h DEBIAN libhwy-dev 1.0.3 RELEASE google/highway 1.0.3 FOLDER .
                SHA256 566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e)
minflip_headers(fmt fmt/format.h DEBIAN libfmt-dev 9.1 RELEASE fmtlib/fmt 9.1.0 FOLDER include
                SHA256 5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
minflip_headers(toml toml++/toml.h DEBIAN libtomlplusplus-dev 3.3 RELEASE marzer/tomlplusplus v3.3.0 FOLDER include
                SHA256 fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)
minflip_headers(rapidjson rapidjson/reader.h DEBIAN rapidjson-dev 1.1 RELEASE Tencent/rapidjson v1.1.0 FOLDER include
                SHA256 bf7ced29704a1e696fbccf2a2b4ea068e7774fa37f6d7dd4039d0787f8bed98e)
minflip_headers(utfcpp utf8.h DEBIAN libutfcpp-dev 3.2 RELEASE nemtrif/utfcpp v3.2.3 FOLDER source
                SHA256 3ba9b0dbbff08767bdffe8f03b10e596ca351228862722e4c9d4d126d2865250)
minflip_headers(fast_float fast_float/fast_float.h DEBIAN libfast-float-dev 3.9 RELEASE fastfloat/fast_float v3.9.0
                FOLDER include SHA256 a10443e13748291709b422b2da49fc6753a1a43bf24205d4600595dfe3d811bb)
set(lemon_sha256 71b7c725f4c0b4a8ccb92eb87b208701586cf7a96156ebd821ca3ed855bad3c8)
minflip_headers(lemon lemon/matching.h DEBIAN liblemon-dev 1.3.1 RELEASE LEMON 1.3.1 FOLDER . SHA256 ${lemon_sha256}
                URL https://lemon.cs.elte.hu/pub/sources/lemon-1.3.1.tar.gz
                    https://mirror.spack.io/_source-cache/archive/71/${lemon_sha256}.tar.gz)
# LEMON's own build writes this file. An empty one asks for no solver and no lock, and each graph has one thread.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/lemon-config/lemon/config.h CONTENT "")
target_include_directories(minflip_lemon SYSTEM BEFORE INTERFACE ${PROJECT_BINARY_DIR}/lemon-config)
if(EMSCRIPTEN)
  # The page's binding builds documents, which RapidJSON's last release cannot do under a recent compiler.
  minflip_headers(json nlohmann/json.hpp DEBIAN nlohmann-json3-dev 3.11 RELEASE nlohmann/json v3.11.2 FOLDER include
                  SHA256 d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
else()
  minflip_headers(cli11 CLI/CLI.hpp DEBIAN libcli11-dev 2.1.2 RELEASE CLIUtils/CLI11 v2.1.2 FOLDER include
                  SHA256 26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
  find_package(Threads REQUIRED)
endif()

# Away from the rest of Boost, Multiprecision has a standalone mode that needs only Config.
minflip_headers(multiprecision boost/multiprecision/cpp_int.hpp
                DEBIAN libboost-dev 1.74 RELEASE boostorg/multiprecision boost-1.87.0 FOLDER include
                SHA256 459f1d9c3f0fcaa288d3328ee55e0ada5235cd04104cf7ac7955b60e31cb0221)
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
target_compile_definitions(minflip_multiprecision INTERFACE BOOST_NO_CXX98_FUNCTION_BASE=)
if(fetched)
  minflip_headers(boost_config boost/config.hpp RELEASE boostorg/config boost-1.87.0 FOLDER include
                  SHA256 e3e2639f5d8a6f6bac80f9883596d75a60038d4f0c9fc8c9507dcddf4d7427e4)
  target_link_libraries(minflip_multiprecision INTERFACE minflip_boost_config)
  target_compile_definitions(minflip_multiprecision INTERFACE BOOST_MP_STANDALONE)
endif()
