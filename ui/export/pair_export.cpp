#include "ui/export/pair_export.hpp"

#include <set>

#include "analysis/export/atomic_file.hpp"
#include "core/phrase.hpp"
#include "ui/scene/film.hpp"
#include "ui/scene/pair_scene.hpp"

namespace throng::exports {
namespace {

void checkPairProducts(const std::filesystem::path& history, const Request& request) {
    std::set taken{weakly_canonical(absolute(history)), weakly_canonical(absolute(request.beside))};
    for (const auto& [product, file] : request.files) {
        if (product != Product::Image && product != Product::Video)
            throw detail::errorAt(Setting::RunBeside, "applies only to an image or a video");
        if (!taken.insert(weakly_canonical(absolute(file))).second)
            throw InputError(file.string(), "is named twice");
    }
    if (request.person)
        throw detail::errorAt(Setting::ShownPerson, "applies to one run, and not to two side by side");
    if (request.gauges)
        throw detail::errorAt(Setting::RunBeside, "each run is shown with its own counting lines and areas");
}

/// Pages of one size that show two runs.
class PairShoot {
public:
    PairShoot(const scene::PairScene& first, const Request& request,
              const std::optional<Eigen::Vector2i>& pixels)
        : camera_{request.view.shown, request.perspective.value_or(scene::Perspective())},
          painter_(first.scenes.size()),
          page_(pageFor(first, pixels)),
          film_(page_.pixels, page_.scale, painter_.renderers()) {}

    void orbit(double degrees) { camera_.perspective.azimuth += degrees; }

    std::vector<unsigned char> frameOf(const scene::PairScene& scene) {
        return film_.frameOf(paintingOf(scene));
    }

    void write(std::ostream& out, render::ImageFormat format, const scene::PairScene& scene) {
        film_.write(out, format, paintingOf(scene));
    }

private:
    render::Page pageFor(const scene::PairScene& scene, const std::optional<Eigen::Vector2i>& pixels) {
        if (pixels) return render::layOutPerspective(pixels);
        painter_.arrange(scene, camera_, {}, {});
        return {.pixels = painter_.layout().size.cast<int>()};
    }

    scene::Painting paintingOf(const scene::PairScene& scene) {
        painter_.arrange(scene, camera_, page_.size(), {.scale = page_.scale});
        return [this](render::Canvas& canvas) { painter_.paint(canvas); };
    }

    scene::PairCamera camera_;
    scene::PairPainter painter_;
    render::Page page_;
    scene::Film film_;
};

render::PairSpec pairSpecOf(const Request& request, std::optional<double> time) {
    return {request.fields, request.view, request.level, request.perspective.has_value(), time};
}

scene::PairScene sceneAt(scene::PairReel& reel, const Request& request, std::optional<double> time) {
    return reel.sceneOf(pairSpecOf(request, time)).value_or(scene::PairScene());
}

void writePairImage(const detail::AtomicFile& file, scene::PairReel& reel, const Request& request) {
    const auto format =
        static_cast<render::ImageFormat>(formatOf(Product::Image, request.files.at(Product::Image)));
    const scene::PairScene scene = sceneAt(reel, request, request.time);
    file.write(
        [&](std::ostream& out) { PairShoot(scene, request, request.pixels).write(out, format, scene); });
}

bool writePairVideo(const detail::AtomicFile& file, scene::PairReel& reel, const Request& request,
                    const Watcher& watcher) {
    const RunRecord& longer = reel.runs().longer();
    const VideoOptions options = videoOptions(request, longer);
    PairShoot shoot(sceneAt(reel, request, longer.startTime()), request, options.pixels);
    const auto frameAt = [&](double time, double turn) {
        shoot.orbit(turn);
        return shoot.frameOf(sceneAt(reel, request, time));
    };
    return writeFrames(file.draft(), longer, options, frameAt, watcher);
}

}  // namespace

bool writePair(const std::filesystem::path& history, const Request& request, const Watcher& watcher) {
    checkPairProducts(history, request);
    scene::PairReel reel(history, request.beside);
    reel.runs().check(pairSpecOf(request, request.time));
    const RunRecord& longer = reel.runs().longer();
    check(request, longer, floorOf(longer.scenario));
    if (request.perspective) scene::requireOpenGl();
    std::map<Product, detail::AtomicFile> files;
    for (const auto& [product, file] : request.files) files.try_emplace(product, file);
    for (const auto& [product, file] : files) {
        if (!watcher(0)) return false;
        if (product == Product::Image) writePairImage(file, reel, request);
        if (product == Product::Video && !writePairVideo(file, reel, request, watcher)) return false;
    }
    if (!watcher(1)) return false;
    for (auto& [product, file] : files) file.commit();
    return true;
}

}  // namespace throng::exports
