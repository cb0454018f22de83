package expression

import "cel.dev/cel-go/cel"

// DeliveryScope is for a trigger's condition on the request that a sender posts.
var DeliveryScope = newScope(map[string]*cel.Type{"body": cel.DynType, "headers": cel.MapType(cel.StringType, cel.StringType)})
