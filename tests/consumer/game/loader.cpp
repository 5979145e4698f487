// Links the one layer that needs other libraries: prints the size of an image.

#include <actorfx/io/load.hpp>
#include <cstdio>

int main(int argc, char** argv) {
  const auto image = actorfx::load_image(argc > 1 ? argv[1] : "");
  if (!image) {
    std::puts(image.error().message().c_str());
    return 1;
  }
  std::printf("%dx%d\n", image->width, image->height);
  return 0;
}
