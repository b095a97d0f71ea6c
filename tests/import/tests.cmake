throng_test(import/plan_import throng_import Qt6::Gui)
