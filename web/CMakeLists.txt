# The core as WebAssembly. scripts/web builds it, and then the page around it.

add_executable(minflip_web binding/calls.cpp)
target_link_libraries(minflip_web PRIVATE minflip minflip_json)
target_compile_options(minflip_web PRIVATE -Oz)  # it only passes messages
set_target_properties(minflip_web PROPERTIES OUTPUT_NAME minflip SUFFIX .mjs
                                             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/binding/progress.js)
target_link_options(minflip_web PRIVATE
  -O2 --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/binding/progress.js -Wno-version-check
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20
  -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sAUTO_NATIVE_LIBRARIES=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_FUNCTIONS=_minflip_call,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString)
