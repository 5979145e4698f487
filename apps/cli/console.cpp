#include "console.hpp"

#include <cstdio>
#include <set>

#include "terminal.hpp"

namespace actorfx::cli {
namespace {

/// File names and the text of files may hold a terminal's control codes.
void print_line(std::string line, std::FILE* stream = stderr) {
  for (char& letter : line) {
    letter = static_cast<unsigned char>(letter) < 0x20 && letter != '\n' ? '?' : letter;
  }
  std::fflush(stdout);
  // In one piece, as a Windows console garbles a character that comes in two.
  line += '\n';
  std::fwrite(line.data(), 1, line.size(), stream);
  std::fflush(stream);
}

}  // namespace

void print_news(const std::string& line) { print_line(line, stdout); }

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

InterruptGuard::InterruptGuard() { put_off_interrupts(true); }

InterruptGuard::~InterruptGuard() { put_off_interrupts(false); }

Status InterruptGuard::check(const std::string& output) {
  if (was_interrupted()) {
    return Error{output, 0, "interrupted, so nothing was written", ""};
  }
  return {};
}

Progress::Progress(int total) : total_(total), next_(start_ + std::chrono::milliseconds(300)) {}

Progress::~Progress() {
  if (shown_) {
    // Spaces, as an older Windows console knows no code that clears a line.
    std::fprintf(stderr, "\r%48s\r", "");
  }
}

void Progress::show(int done) {
  const Clock::time_point now = Clock::now();
  if (now < next_ || !stderr_is_terminal()) {
    return;
  }
  next_ = now + std::chrono::milliseconds(100);
  shown_ = true;
  const double left = std::chrono::duration<double>(now - start_).count() * (total_ - done) / done;
  std::fprintf(stderr, "\rFrame %d of %d, about %.0f s left    ", done, total_, left);
}

}  // namespace actorfx::cli
