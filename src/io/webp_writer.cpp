#include <webp/encode.h>

#include <limits>

#include "io/frame_writer.hpp"

// libwebp's animation encoder holds every frame until the end, so the container is written here
// around its still encoder: https://developers.google.com/speed/webp/docs/riff_container

namespace actorfx::detail {
namespace {

std::string little_endian(std::uint64_t value, int count) {
  std::string bytes;
  for (int index = 0; index < count; ++index, value >>= 8U) {
    bytes += static_cast<char>(value & 0xffU);
  }
  return bytes;
}

std::string riff_chunk(const char* type, const std::string& payload) {
  return type + little_endian(payload.size(), 4) + payload + std::string(payload.size() % 2, '\0');
}

/// The lossless chunk for a part of a picture; empty on failure.
std::string encode_webp_area(const Image& frame, const Rect& area) {
  WebPConfig config;
  WebPPicture picture;
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) {
    return {};
  }
  // Higher levels take several times as long to save a few percent.
  WebPConfigLosslessPreset(&config, 3);
  std::string still;
  picture.use_argb = 1;
  picture.width = area.width;
  picture.height = area.height;
  picture.custom_ptr = &still;
  picture.writer = [](const std::uint8_t* data, std::size_t size, const WebPPicture* source) {
    static_cast<std::string*>(source->custom_ptr)->append(data, data + size);
    return 1;
  };
  const std::size_t corner = (static_cast<std::size_t>(area.y) * frame.width + area.x) * 4;
  const bool encoded =
      WebPPictureImportRGBA(&picture, &frame.pixels[corner], frame.width * 4) != 0 &&
      WebPEncode(&config, &picture) != 0;
  WebPPictureFree(&picture);
  constexpr std::size_t riff_header_bytes = 12;
  return encoded ? still.substr(riff_header_bytes) : std::string();
}

class WebpWriter final : public FrameWriter {
 public:
  WebpWriter(OutputFile& file, const AnimationFormat& format) : file_(file), fps_(format.fps) {
    constexpr unsigned animated = 0x02;
    constexpr unsigned has_alpha = 0x10;
    file_.write("RIFF" + little_endian(0, 4));
    append("WEBP" +
           riff_chunk("VP8X", little_endian(animated | (format.opaque ? 0 : has_alpha), 4) +
                                  little_endian(format.size.width - 1, 3) +
                                  little_endian(format.size.height - 1, 3)));
    // A clear background, and no limit to the loops.
    append(riff_chunk("ANIM", little_endian(0, 6)));
  }

  Status add(const Image& frame) override {
    Rect area = changed_area(previous_, frame);
    // Offsets are stored halved.
    area = {area.x & ~1, area.y & ~1, area.width + area.x % 2, area.height + area.y % 2};
    const std::string picture = encode_webp_area(frame, area);
    if (picture.empty()) {
      return Error{file_.path(), 0,
                   "a frame cannot be encoded, as a WebP side may have 16383 pixels",
                   "Lower --scale or --size"};
    }
    constexpr unsigned replaces_pixels = 0x02;
    append(riff_chunk("ANMF", little_endian(area.x / 2, 3) + little_endian(area.y / 2, 3) +
                                  little_endian(area.width - 1, 3) +
                                  little_endian(area.height - 1, 3) +
                                  little_endian(frame_delay(count_++, fps_, 1000), 3) +
                                  little_endian(replaces_pixels, 1) + picture));
    if (riff_bytes_ > std::numeric_limits<std::uint32_t>::max() - 10) {
      return Error{file_.path(), 0, "it passes WebP's limit of 4 GiB",
                   "Write frames, as with -o out/%03d.png"};
    }
    previous_ = frame;
    return file_.status();
  }

  Status finish(std::vector<Error>& /*warnings*/) override {
    file_.patch(4, little_endian(riff_bytes_, 4));
    return file_.status();
  }

 private:
  void append(const std::string& bytes) {
    file_.write(bytes);
    riff_bytes_ += bytes.size();
  }

  OutputFile& file_;
  double fps_;
  int count_ = 0;
  std::uint64_t riff_bytes_ = 0;
  Image previous_;
};

}  // namespace

std::unique_ptr<FrameWriter> make_webp_writer(OutputFile& file, const AnimationFormat& format) {
  return std::make_unique<WebpWriter>(file, format);
}

}  // namespace actorfx::detail
