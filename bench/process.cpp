#include "process.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace actorfx::bench {

std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::string run_process(const std::vector<std::string>& command, double* peak_bytes) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) {
    arguments.push_back(const_cast<char*>(word.c_str()));
  }
  arguments.push_back(nullptr);
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    close(ends[1]);
    execvp(arguments[0], arguments.data());
    _exit(127);
  }
  close(ends[1]);
  std::string output;
  for (char letter = 0; child > 0 && read(ends[0], &letter, 1) == 1;) {
    output += letter;
  }
  close(ends[0]);
  int status = 1;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
    throw std::runtime_error(command[0] + " failed");
  }
  if (peak_bytes != nullptr) {
    *peak_bytes = 1024.0 * static_cast<double>(usage.ru_maxrss);
  }
  return output;
}

}  // namespace actorfx::bench
