#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "terminal.hpp"

/// Has MinGW's runtime expand wildcards in the arguments, as Windows' shells do not.
extern "C" {
int _dowildcard = -1;
}

namespace actorfx::cli {
namespace {

std::atomic<bool> interrupts_wait{false};
std::atomic<bool> interrupted{false};
/// The shell shares the console, and gets its code page back.
UINT shell_code_page = 0;

void restore_code_page() { SetConsoleOutputCP(shell_code_page); }

[[noreturn]] void end_by_interrupt() {
  restore_code_page();
  ExitProcess(STATUS_CONTROL_C_EXIT);
}

/// Runs on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
  if (!interrupts_wait) {
    std::fputs("actorfx: Interrupted.\n", stderr);
    std::fflush(stderr);
    end_by_interrupt();
  }
  interrupted = true;
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
    Sleep(INFINITE);  // The console is closing, and a return would end the program uncleaned.
  }
  return TRUE;
}

}  // namespace

void set_up_terminal() {
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  shell_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit(restore_code_page);
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

bool stderr_is_terminal() { return _isatty(_fileno(stderr)) != 0; }

void put_off_interrupts(bool put_off) { interrupts_wait = put_off; }

bool was_interrupted() { return interrupted; }

void end_if_interrupted() {
  if (interrupted) {
    std::fflush(nullptr);
    end_by_interrupt();
  }
}

std::string to_utf8(const wchar_t* text) {
  const int length = lstrlenW(text);
  std::string utf8(static_cast<std::size_t>(length) * 3, '\0');
  utf8.resize(
      WideCharToMultiByte(CP_UTF8, 0, text, length, utf8.data(), length * 3, nullptr, nullptr));
  return utf8;
}

}  // namespace actorfx::cli

#endif
