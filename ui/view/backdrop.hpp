#pragma once

#include <QImage>

#include "ui/document/document.hpp"
#include "ui/document/underlay.hpp"
#include "ui/jobs/worker.hpp"
#include "ui/render/canvas.hpp"
#include "ui/render/viewport.hpp"

namespace throng::gui {

/// The document's background: a picture, or the lines of a drawing.
class Backdrop : public QObject {
    Q_OBJECT

public:
    explicit Backdrop(const Document& document);

    /// In metres; empty without a picture.
    [[nodiscard]] Box place() const;

    [[nodiscard]] bool hasLines() const { return drawing_ != nullptr; }

    /// `scale` is the canvas's pixels to a point.
    void paint(render::Canvas& canvas, const render::Viewport& view, double scale);

signals:
    void loaded();

    /// Why the file cannot be shown; empty once another has taken its place.
    void problemChanged(const QString& message);

private:
    void follow();
    void paintLines(render::Canvas& canvas, const render::Viewport& view, double opacity) const;

    const Document& document_;
    std::filesystem::path file_;
    std::vector<QImage>
        levels_;  ///< each half the size of the one before, so that thin lines survive a zoom out
    std::shared_ptr<const LineDrawing> drawing_;
    std::array<double, 6> madeFor_{};
    render::Raster raster_;
    Worker loader_;
};

}  // namespace throng::gui
