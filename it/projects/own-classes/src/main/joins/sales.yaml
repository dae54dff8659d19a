functions: {label: com.acme.Labels#of}
inputs:
  orders: {class: com.acme.Order}
  products: {class: com.acme.Product, fields: {price: decimal(8,2)}}
join: {left: orders, right: products, keys: {productId: product_id}, lookup: {}}
output:
  select: [label(title, gift) AS label, price, tags, address.city]
