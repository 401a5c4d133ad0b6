brownout_layer(transform brownout_ir)
