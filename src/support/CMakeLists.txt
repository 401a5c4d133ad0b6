brownout_layer(support PRIVATE xxhash)
