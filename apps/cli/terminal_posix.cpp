#ifndef _WIN32

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <string_view>

#include "terminal.hpp"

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

}  // namespace

void set_up_terminal() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, on_signal) == SIG_IGN) {
      std::signal(signal, SIG_IGN);
    }
  }
  // A file-size limit is then a write error rather than a crash.
  std::signal(SIGXFSZ, SIG_IGN);
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

void put_off_interrupts(bool put_off) { signals_wait = put_off; }

bool was_interrupted() { return waiting_signal != 0; }

void end_if_interrupted() {
  if (waiting_signal != 0) {
    std::fflush(stdout);
    end_by_signal(waiting_signal);
  }
}

}  // namespace actorfx::cli

#endif
