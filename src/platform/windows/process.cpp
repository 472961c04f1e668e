#include "platform/process.hpp"

#include "platform/windows/win32.hpp"
// These need <windows.h> before them.
#include <fcntl.h>
#include <shellapi.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>

namespace minflip::platform {
namespace {

constexpr wchar_t control_z = 0x1A;
constexpr int closing_milliseconds = 4000;  // Windows waits five seconds for a console that is closed

std::atomic<bool> stop_flag = false, is_reading = false;
std::atomic<double> first_signal = 0;
HANDLE reading_thread = nullptr;
UINT old_code_page = 0;

// It runs on a thread of its own.
BOOL WINAPI on_signal(DWORD event) {
  const double now = rough_seconds();
  if (!stop_flag.exchange(true)) first_signal = now;
  if (const double first = first_signal; first != 0 && now > first + 1) _exit(3);
  for (; is_reading; Sleep(10)) CancelSynchronousIo(reading_thread);
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(closing_milliseconds);  // to return ends the process
  return TRUE;
}

// What is typed comes as UTF-16, whatever the code page.
std::ptrdiff_t read_typed(HANDLE console, char* buffer, std::size_t capacity) {
  std::wstring typed(std::min<std::size_t>(capacity / 3, 4096), 0);
  DWORD count = 0;
  if (!ReadConsoleW(console, typed.data(), static_cast<DWORD>(typed.size()), &count, nullptr)) return -1;
  if (count == 0) Sleep(100);  // Ctrl-C ends the read before its handler has run
  typed.resize(typed.front() == control_z ? 0 : count);
  return static_cast<std::ptrdiff_t>(narrowed(typed).copy(buffer, capacity));
}

std::ptrdiff_t read_bytes(HANDLE file, char* buffer, std::size_t capacity) {
  DWORD count = 0;
  do {  // an empty write to a pipe is not its end
    if (!ReadFile(file, buffer, static_cast<DWORD>(capacity), &count, nullptr))
      return GetLastError() == ERROR_BROKEN_PIPE ? 0 : -1;
  } while (count == 0 && PeekNamedPipe(file, nullptr, 0, nullptr, nullptr, nullptr));
  return count;
}

using Identity = std::optional<std::tuple<DWORD, DWORD, DWORD>>;

Identity identity_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts)) return std::nullopt;
  return std::tuple(facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow);
}

Identity identity_of(const std::wstring& path) {
  const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  const Identity identity = identity_of(file);
  CloseHandle(file);
  return identity;
}

bool are_same(const Identity& a, const Identity& b) { return a && a == b; }

std::wstring folder_of(const std::filesystem::path& path) { return (path.parent_path() / L".").native(); }

}  // namespace

std::vector<std::string> start_process(int /*argc*/, char** /*argv*/) {
  // The code page is the console's, and outlasts the process.
  old_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) std::atexit([] { SetConsoleOutputCP(old_code_page); });
  for (const int stream : {standard_output, standard_error})
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode))
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);

  int count = 0;  // `argv` has lost whatever the system's code page lacks
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments(count);
  std::transform(words, words + count, arguments.begin(), narrowed);
  LocalFree(static_cast<void*>(words));
  return arguments;
}

std::atomic<bool>& catch_signals() {
  reading_thread = OpenThread(THREAD_TERMINATE, FALSE, GetCurrentThreadId());  // the right that cancelling needs
  SetConsoleCtrlHandler(on_signal, TRUE);
  return stop_flag;
}

int open_input(const std::string& path) { return _wopen(widened(path).c_str(), _O_RDONLY | _O_BINARY); }

int open_output(const std::string& path) {
  return _wopen(widened(path).c_str(), _O_WRONLY | _O_CREAT | _O_TRUNC | _O_BINARY, _S_IREAD | _S_IWRITE);
}

int close_output(int descriptor) { return _close(descriptor) == 0 ? 0 : errno; }

bool has_input(int descriptor) {
  const HANDLE file = handle_of(descriptor);
  DWORD ready = 0;
  return GetFileType(file) == FILE_TYPE_DISK ||
         (GetFileType(file) == FILE_TYPE_PIPE && PeekNamedPipe(file, nullptr, 0, nullptr, &ready, nullptr) &&
          ready != 0);
}

std::ptrdiff_t read_some(int descriptor, char* buffer, std::size_t capacity) {
  const auto read = is_terminal(descriptor) ? read_typed : read_bytes;
  is_reading = true;
  const std::ptrdiff_t count = stop_flag ? -1 : read(handle_of(descriptor), buffer, capacity);
  is_reading = false;
  if (count >= 0 && !stop_flag) return count;
  errno = stop_flag ? EINTR : last_errno();
  return -1;
}

int write_fully(int descriptor, std::string_view bytes) { return write_bytes(handle_of(descriptor), bytes); }

int obstacle_to_writing(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(widened(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return identity_of(folder_of(widened(path))) ? 0 : ENOENT;
  return attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : attributes & FILE_ATTRIBUTE_READONLY ? EACCES : 0;
}

bool same_file(const std::string& a, const std::string& b) {
  return are_same(identity_of(widened(a)), identity_of(widened(b)));
}

bool same_file(int descriptor, const std::string& path) {
  return are_same(identity_of(handle_of(descriptor)), identity_of(widened(path)));
}

bool same_place(const std::string& a, const std::string& b) {
  const std::filesystem::path first = widened(a), second = widened(b);
  return CompareStringOrdinal(first.filename().c_str(), -1, second.filename().c_str(), -1, TRUE) == CSTR_EQUAL &&
         are_same(identity_of(folder_of(first)), identity_of(folder_of(second)));
}

bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

bool is_capable_terminal(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::size_t terminal_width(int descriptor) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(handle_of(descriptor), &screen)) return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

std::string_view end_of_input_keys() { return "Ctrl-Z and Enter"; }

double rough_seconds() { return 1e-3 * static_cast<double>(GetTickCount64()); }

}  // namespace minflip::platform
