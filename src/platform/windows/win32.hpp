// The Windows API, and the way to and from its UTF-16.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

namespace minflip::platform {

inline std::wstring widened(std::string_view text) {
  std::wstring wide(text.size(), 0);
  const auto size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

inline std::string narrowed(std::wstring_view wide) {
  std::string text(3 * wide.size(), 0);
  const auto size = static_cast<int>(wide.size());
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), 3 * size, nullptr, nullptr));
  return text;
}

/// `GetLastError` as an `errno`, whose message is plain English and not in the system's code page.
inline int last_errno() {
  const auto condition = std::system_category().default_error_condition(static_cast<int>(GetLastError()));
  return condition.category() == std::generic_category() ? condition.value() : EIO;
}

inline HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

/// 0, or else an `errno`.
int write_bytes(HANDLE file, std::string_view bytes);

}  // namespace minflip::platform
