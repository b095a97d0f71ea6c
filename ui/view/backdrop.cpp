#include "ui/view/backdrop.hpp"

#include <QFileInfo>
#include <QImageReader>
#include <QPainter>
#include <algorithm>
#include <span>

namespace throng::gui {
namespace {

std::vector<QImage> levelsOf(const std::filesystem::path& file) {
    QImageReader reader(QString::fromStdString(file.string()));
    reader.setAutoTransform(true);
    std::vector levels{reader.read().convertToFormat(QImage::Format_ARGB32_Premultiplied)};
    if (levels.front().isNull()) throw InputError(file.string(), reader.errorString().toStdString());
    while (std::min(levels.back().width(), levels.back().height()) > 128)
        levels.push_back(
            levels.back().scaled(levels.back().size() / 2, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    return levels;
}

}  // namespace

Backdrop::Backdrop(const Document& document) : document_(document) {
    connect(&document, &Document::changed, this, &Backdrop::follow);
    connect(&loader_, &Worker::failed, this, [this](const QString& why) {
        const QString name = QString::fromStdString(file_.string());
        Q_EMIT problemChanged(QFileInfo::exists(name) ? "The background cannot be read. " + why
                                                      : "The background is missing: " + name);
    });
}

void Backdrop::follow() {
    const std::filesystem::path file = document_.scenario().background.value_or(Background()).file;
    if (file == file_) return;
    file_ = file;
    levels_.clear();
    drawing_.reset();
    Q_EMIT problemChanged({});
    madeFor_ = {};
    loader_.cancel();
    if (file.empty()) return;
    loader_.start([this, file](const Worker::Context& context) {
        if (isLineDrawing(file)) {
            context.post([this, drawing = std::make_shared<const LineDrawing>(imports::readDrawing(file))] {
                if (drawing->extent.sizes().x() > 0) drawing_ = drawing;
                Q_EMIT loaded();
            });
            return;
        }
        context.post([this, levels = levelsOf(file)] {
            levels_ = levels;
            Q_EMIT loaded();
        });
    });
}

Box Backdrop::place() const {
    const auto& picture = document_.scenario().background;
    if (!picture || (levels_.empty() && !drawing_)) return {};
    const Point size =
        drawing_ ? Point(drawing_->extent.sizes()) : Point(levels_.front().width(), levels_.front().height());
    return {picture->origin, picture->origin + picture->width * size / size.x()};
}

void Backdrop::paintLines(render::Canvas& canvas, const render::Viewport& view, double opacity) const {
    const Box metres = place();
    const double metresPerUnit = metres.sizes().x() / drawing_->extent.sizes().x();
    const render::Viewport inUnits{view.frame,
                                   drawing_->extent.min() + (view.centre - metres.min()) / metresPerUnit,
                                   view.scale * metresPerUnit};
    canvas.stroke(inUnits.toCanvas(drawing_->lines), 2.2,
                  render::withOpacity(canvas.palette().faintInk, opacity));
}

void Backdrop::paint(render::Canvas& canvas, const render::Viewport& view, double scale) {
    const Box whole = view.toCanvas(place());
    const Box shown = whole.intersection(view.frame);
    if (shown.isEmpty()) return;
    const double opacity = document_.scenario().background.value_or(Background()).opacity;
    if (drawing_) {
        paintLines(canvas, view, opacity);
        return;
    }
    const Point corner = (shown.min() * scale).array().floor();
    const Point size = (shown.max() * scale - corner).array().floor() + 1;
    const QRectF target(whole.min().x() * scale - corner.x(), whole.min().y() * scale - corner.y(),
                        whole.sizes().x() * scale, whole.sizes().y() * scale);

    const std::array wanted{target.x(), target.y(), target.width(), size.x(), size.y(), opacity};
    if (std::exchange(madeFor_, wanted) != wanted) {
        QImage image(static_cast<int>(size.x()), static_cast<int>(size.y()),
                     QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        const auto smaller = std::ranges::find_if(
            levels_, [&](const QImage& level) { return level.width() < target.width(); });
        QPainter painter(&image);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.setOpacity(opacity);
        painter.setTransform(
            QTransform(1, 0, 0, -1, 0, target.top() + target.bottom()));  // a raster starts at the bottom
        painter.drawImage(target, smaller == levels_.begin() ? *smaller : *std::prev(smaller));
        painter.end();
        image.convertTo(QImage::Format_ARGB32);
        const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()),
                               static_cast<std::size_t>(size.prod()));
        raster_ = {image.width(), image.height(), std::vector<render::Colour>(pixels.size())};
        std::ranges::transform(pixels, raster_.colours.begin(),
                               [](QRgb pixel) { return pixel ^ render::kInvisible; });
    }
    canvas.paste(raster_, {corner / scale, (corner + size) / scale});
}

}  // namespace throng::gui
