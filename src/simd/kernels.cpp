// Compiles the kernels for each instruction set, and picks the best that the processor has.
//
// Highway's own dispatch needs its compiled library, whose start-up code (in 1.0.3) calibrates a timer for 5 ms: ten
// times the whole of a small solve. So only its headers are used, and the compiler's test of the processor chooses.
#include "simd/kernels.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <limits>

#ifndef HWY_TARGET_INCLUDE
#define HWY_IS_DEBUG_BUILD 0  // its assertions call into the compiled library
#if defined(__x86_64__)
#define MINFLIP_X86
#define HWY_WANT_AVX3_DL
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_BROKEN_EMU128 0
#define HWY_DISABLED_TARGETS ~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_EMU128)
#else
#define HWY_COMPILE_ONLY_STATIC  // NEON and wasm SIMD are always there
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_BROKEN_EMU128 0
#endif
#define HWY_TARGET_INCLUDE "simd/kernels.cpp"
#endif

// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "simd/pieces-inl.hpp"
#include "simd/rows-inl.hpp"
#include "simd/scores-inl.hpp"
#include "simd/walsh-inl.hpp"
// clang-format on

namespace minflip::simd::HWY_NAMESPACE {

template <typename Score>
constexpr ScoreKernels<Score> score_kernels = {&Walsh<Score>::run, &add<Score>, &keep_larger<Score>, &charge<Score>,
                                               &largest<Score>};

constexpr Kernels table = {&xor_into,
                           &distance,
                           &first_near,
                           &combine,
                           &Walsh<std::int8_t>::run_in_bytes,
                           {score_kernels<std::int16_t>, score_kernels<std::int32_t>, score_kernels<std::int64_t>},
                           &passing_looks,
                           piece_kernels};

}  // namespace minflip::simd::HWY_NAMESPACE

#if HWY_ONCE

namespace minflip::simd {
namespace {

struct Target {
  std::string_view name;
  const Kernels* kernels;
};

std::vector<Target> find_targets() {
#ifdef MINFLIP_X86
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt") &&
                    __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  const bool popcount = avx512 && __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512bitalg") &&
                        __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
                        __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("vpclmulqdq");
  std::vector<Target> targets;
  if (popcount) targets.push_back({"avx512-popcount", &N_AVX3_DL::table});
  if (avx512) targets.push_back({"avx512", &N_AVX3::table});
  if (avx2) targets.push_back({"avx2", &N_AVX2::table});
  if (sse4) targets.push_back({"sse4", &N_SSE4::table});
  targets.push_back({"portable", &N_EMU128::table});
  return targets;
#else
  const char* const name = HWY_TARGET == HWY_EMU128 ? "portable"
                           : HWY_ARCH_WASM          ? "wasm-simd"
                           : HWY_ARCH_ARM           ? "neon"
                                                    : "native";
  return {{name, &HWY_NAMESPACE::table}};
#endif
}

const std::vector<Target>& targets() {
  static const std::vector<Target> found = find_targets();
  return found;
}

std::atomic<const Target*>& active() {
  static std::atomic<const Target*> target = targets().data();
  return target;
}

}  // namespace

const Kernels& kernels() { return *active().load(std::memory_order_relaxed)->kernels; }

std::string_view active_target() { return active().load()->name; }

std::vector<std::string_view> supported_targets() {
  std::vector<std::string_view> names;
  for (const Target& target : targets()) names.push_back(target.name);
  return names;
}

bool force_target(std::string_view name) {
  const auto found = std::ranges::find(targets(), name, &Target::name);
  if (found != targets().end()) active() = &*found;
  return found != targets().end();
}

}  // namespace minflip::simd

#endif
