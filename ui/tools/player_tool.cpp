#include "ui/tools/player_tool.hpp"

#include "ui/tools/sketch.hpp"

namespace throng::gui {
namespace {

Point directionOfKey(int key) {
    if (key == Qt::Key_Right || key == Qt::Key_D) return {1, 0};
    if (key == Qt::Key_Left || key == Qt::Key_A) return {-1, 0};
    if (key == Qt::Key_Up || key == Qt::Key_W) return {0, 1};
    if (key == Qt::Key_Down || key == Qt::Key_S) return {0, -1};
    return Point::Zero();
}

}  // namespace

QString PlayerTool::hint() const {
    return "Steer the ringed person with the arrow keys or W, A, S and D, or hold the mouse button where "
           "they "
           "should go. The clock starts with your first move.";
}

bool PlayerTool::press(const Pointer& pointer) {
    target_ = pointer.at;
    steer();
    return true;
}

void PlayerTool::letGo() {
    target_.reset();
    steer();
}

bool PlayerTool::takesKey(int key) const {
    return !directionOfKey(key).isZero();
}

void PlayerTool::holdKey(int key, bool down) {
    if (down) keys_.insert(key);
    if (!down) keys_.erase(key);
    steer();
}

bool PlayerTool::cancel() {
    keys_.clear();
    letGo();
    return true;
}

void PlayerTool::steer() {
    Point direction = Point::Zero();
    for (const int key : keys_) direction += directionOfKey(key);
    workspace_.runner.steer({direction.cwiseSign().normalized(), target_});
}

void PlayerTool::paint(render::Canvas& canvas, const render::Viewport& view) const {
    if (target_) sketchHandles(canvas, view, {*target_}, true);
}

}  // namespace throng::gui
