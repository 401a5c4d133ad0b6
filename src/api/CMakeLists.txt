brownout_layer(api brownout_anomalies brownout_faults brownout_frontend PRIVATE brownout_codegen brownout_interp brownout_jit
               brownout_transform)
