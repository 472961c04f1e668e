# Every dependency of the product is compiled in, so what is built needs none of them to run. Each comes from the system
# if it is there, and else from a pinned release. FETCHCONTENT_SOURCE_DIR_<NAME> names a folder to use in place of both.
# docs/install.md gives each hash's source.
include(FetchContent)

# Defines the target `minflip_NAME`, and sets `headers` to its folder and `fetched`. HEADER is a file to look for, under
# FOLDER in the release. The release is on GitHub unless URL says where. With SYSTEM, the system's copy goes first.
function(minflip_headers name header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "SYSTEM" "FOLDER;SHA256" "RELEASE;URL")
  set(content ${name})
  if(NOT PROJECT_IS_TOP_LEVEL)
    set(content minflip_${name})  # the enclosing project may fetch the same library, and want more than its headers
  endif()
  string(TOUPPER ${content} upper)

  set(include_dir "")
  if(arg_SYSTEM AND NOT FETCHCONTENT_SOURCE_DIR_${upper})
    find_path(MINFLIP_${name}_INCLUDE_DIR ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
    set(include_dir ${MINFLIP_${name}_INCLUDE_DIR})
  endif()

  set(fetched FALSE PARENT_SCOPE)
  if(NOT include_dir)
    list(POP_FRONT arg_RELEASE repository tag)
    if(NOT FETCHCONTENT_SOURCE_DIR_${upper})
      message(STATUS "Fetching ${repository} ${tag} for <${header}>; docs/install.md says how to build without that")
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
  set(headers ${include_dir} PARENT_SCOPE)
  add_library(minflip_${name} INTERFACE)
  target_include_directories(minflip_${name} SYSTEM INTERFACE ${include_dir})
endfunction()

minflip_headers(highway hwy/highway.h SYSTEM RELEASE google/highway 1.0.3 FOLDER .
                SHA256 566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e)
minflip_headers(fmt fmt/format.h SYSTEM RELEASE fmtlib/fmt 9.1.0 FOLDER include
                SHA256 5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
minflip_headers(json nlohmann/json.hpp SYSTEM RELEASE nlohmann/json v3.11.2 FOLDER include
                SHA256 d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
minflip_headers(utfcpp utf8.h SYSTEM RELEASE nemtrif/utfcpp v3.2.3 FOLDER source
                SHA256 3ba9b0dbbff08767bdffe8f03b10e596ca351228862722e4c9d4d126d2865250)
minflip_headers(fast_float fast_float/fast_float.h SYSTEM RELEASE fastfloat/fast_float v3.9.0
                FOLDER include SHA256 a10443e13748291709b422b2da49fc6753a1a43bf24205d4600595dfe3d811bb)

set(fccp_commit a71a87e700b0fb92645c6b124742cbf326e0f7b1)  # it has no releases
minflip_headers(fccp libfccp/csv.h SYSTEM RELEASE ben-strasser/fast-cpp-csv-parser ${fccp_commit} FOLDER .
                URL https://github.com/ben-strasser/fast-cpp-csv-parser/archive/${fccp_commit}.tar.gz
                SHA256 635d34234b9ebfefde42af3431547a5da29a112dd43cdbb532f79844b3b761d8)
target_compile_definitions(minflip_fccp INTERFACE CSV_IO_NO_THREAD)
if(fetched)  # the folder is Debian's
  file(COPY ${headers}/csv.h DESTINATION ${PROJECT_BINARY_DIR}/fccp/libfccp)
  target_include_directories(minflip_fccp SYSTEM BEFORE INTERFACE ${PROJECT_BINARY_DIR}/fccp)
endif()

set(stb_commit f58f558c120e9b32c217290b80bad1a0729fbb2c)  # nor has this
minflip_headers(stb stb/stb_image.h SYSTEM RELEASE nothings/stb ${stb_commit} FOLDER .
                URL https://github.com/nothings/stb/archive/${stb_commit}.tar.gz
                SHA256 be1a5dad9ac38f42ef8abf00bd7db776101661b77603f832fcc0bae843d82846)
if(fetched)
  file(COPY ${headers}/stb_image.h ${headers}/stb_image_write.h DESTINATION ${PROJECT_BINARY_DIR}/stb/stb)
  target_include_directories(minflip_stb SYSTEM BEFORE INTERFACE ${PROJECT_BINARY_DIR}/stb)
endif()

set(lemon_sha256 71b7c725f4c0b4a8ccb92eb87b208701586cf7a96156ebd821ca3ed855bad3c8)
minflip_headers(lemon lemon/matching.h SYSTEM RELEASE LEMON 1.3.1 FOLDER . SHA256 ${lemon_sha256}
                URL https://lemon.cs.elte.hu/pub/sources/lemon-1.3.1.tar.gz
                    https://mirror.spack.io/_source-cache/archive/71/${lemon_sha256}.tar.gz)
# LEMON's own build writes this file. An empty one asks for no solver and no lock, and each graph has one thread.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/lemon-config/lemon/config.h CONTENT "")
target_include_directories(minflip_lemon SYSTEM BEFORE INTERFACE ${PROJECT_BINARY_DIR}/lemon-config)

if(NOT EMSCRIPTEN)
  minflip_headers(cli11 CLI/CLI.hpp SYSTEM RELEASE CLIUtils/CLI11 v2.1.2 FOLDER include
                  SHA256 26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
  find_package(Threads REQUIRED)
endif()

minflip_headers(toml toml++/toml.h SYSTEM RELEASE marzer/tomlplusplus v3.3.0 FOLDER include
                SHA256 fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)
# Up to 3.4.0, its test for blanks reaches "unreachable" code for an accented, Greek or Cyrillic letter. The build uses
# a copy with the mend that its maker has since taken (pull request 305).
file(REAL_PATH ${headers}/toml++ toml_original)
set(toml_mended ${PROJECT_BINARY_DIR}/toml-mended)
file(COPY ${toml_original}/ DESTINATION ${toml_mended}/toml++ NO_SOURCE_PERMISSIONS REGEX unicode_autogenerated EXCLUDE)
file(GLOB toml_table RELATIVE ${toml_original} ${toml_original}/impl/unicode_autogenerated.h*)
file(READ ${toml_original}/${toml_table} toml_text)
string(REPLACE "default: TOML_UNREACHABLE;" "default: return false;" toml_text "${toml_text}")
file(CONFIGURE OUTPUT ${toml_mended}/toml++/${toml_table} CONTENT "@toml_text@" @ONLY)
target_include_directories(minflip_toml SYSTEM BEFORE INTERFACE ${toml_mended})

# utf8proc is more than headers. Its one object file goes into libminflip.a, so that users have nothing else to link.
# That is taken out of the system's static library, or else compiled. Sets `utf8proc_objects`.
set(utf8proc_system "")
if(NOT CMAKE_CROSSCOMPILING)
  find_library(MINFLIP_UTF8PROC_ARCHIVE libutf8proc.a)
  if(MINFLIP_UTF8PROC_ARCHIVE)
    set(utf8proc_system SYSTEM)
  endif()
endif()
minflip_headers(utf8proc utf8proc.h ${utf8proc_system} RELEASE JuliaStrings/utf8proc v2.8.0 FOLDER .
                SHA256 a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc)
target_compile_definitions(minflip_utf8proc INTERFACE UTF8PROC_STATIC)
if(fetched)
  enable_language(C)
  add_library(minflip_utf8proc_objects OBJECT ${headers}/utf8proc.c)
  set_target_properties(minflip_utf8proc_objects PROPERTIES C_VISIBILITY_PRESET hidden COMPILE_OPTIONS -w)
  target_link_libraries(minflip_utf8proc_objects PRIVATE minflip_utf8proc)
  set(utf8proc_objects $<TARGET_OBJECTS:minflip_utf8proc_objects>)
else()
  file(ARCHIVE_EXTRACT INPUT ${MINFLIP_UTF8PROC_ARCHIVE} DESTINATION ${PROJECT_BINARY_DIR}/utf8proc PATTERNS *.o)
  file(GLOB utf8proc_objects ${PROJECT_BINARY_DIR}/utf8proc/*.o)
endif()

# Away from the rest of Boost, Multiprecision has a standalone mode that needs only Config.
minflip_headers(multiprecision boost/multiprecision/cpp_int.hpp
                SYSTEM RELEASE boostorg/multiprecision boost-1.87.0 FOLDER include
                SHA256 459f1d9c3f0fcaa288d3328ee55e0ada5235cd04104cf7ac7955b60e31cb0221)
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
target_compile_definitions(minflip_multiprecision INTERFACE BOOST_NO_CXX98_FUNCTION_BASE=)
if(fetched)
  minflip_headers(boost_config boost/config.hpp RELEASE boostorg/config boost-1.87.0 FOLDER include
                  SHA256 e3e2639f5d8a6f6bac80f9883596d75a60038d4f0c9fc8c9507dcddf4d7427e4)
  target_link_libraries(minflip_multiprecision INTERFACE minflip_boost_config)
  target_compile_definitions(minflip_multiprecision INTERFACE BOOST_MP_STANDALONE)
endif()
