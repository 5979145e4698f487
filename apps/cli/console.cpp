#include "console.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <set>
#include <string_view>

namespace actorfx::cli {
namespace {

std::atomic<bool> signals_wait{false};
std::atomic<int> waiting_signal{0};

void end_by_signal(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_signal(int signal) {
  if (signals_wait) {
    waiting_signal = signal;
    return;
  }
  constexpr std::string_view message = "actorfx: Interrupted.\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  end_by_signal(signal);
}

/// File names and the text of files may hold a terminal's control codes.
void print_line(std::string line) {
  for (char& letter : line) {
    letter = static_cast<unsigned char>(letter) < 0x20 && letter != '\n' ? '?' : letter;
  }
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", line.c_str());
}

}  // namespace

void print_error(const Error& error) { print_line("error: " + error.message()); }

void print_warnings(std::span<const Error> warnings) {
  constexpr std::size_t most = 50;
  std::set<std::string> printed;
  for (const Error& warning : warnings) {
    if (printed.size() == most) {
      print_line("warning: There are more warnings than these.");
      return;
    }
    if (const auto [message, is_new] = printed.insert(warning.message()); is_new) {
      print_line("warning: " + *message);
    }
  }
}

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, on_signal) == SIG_IGN) {
      std::signal(signal, SIG_IGN);
    }
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

void end_if_interrupted() {
  if (waiting_signal != 0) {
    std::fflush(stdout);
    end_by_signal(waiting_signal);
  }
}

InterruptGuard::InterruptGuard() { signals_wait = true; }

InterruptGuard::~InterruptGuard() { signals_wait = false; }

Status InterruptGuard::check(const std::string& output) {
  if (waiting_signal != 0) {
    return Error{output, 0, "interrupted, so nothing was written", ""};
  }
  return {};
}

Progress::Progress(int total) : total_(total), next_(start_ + std::chrono::milliseconds(300)) {}

Progress::~Progress() {
  if (shown_) {
    std::fputs("\r\x1b[K", stderr);
  }
}

void Progress::show(int done) {
  const Clock::time_point now = Clock::now();
  if (now < next_ || isatty(STDERR_FILENO) == 0) {
    return;
  }
  next_ = now + std::chrono::milliseconds(100);
  shown_ = true;
  const double left = std::chrono::duration<double>(now - start_).count() * (total_ - done) / done;
  std::fprintf(stderr, "\rFrame %d of %d, about %.0f s left\x1b[K", done, total_, left);
}

}  // namespace actorfx::cli
